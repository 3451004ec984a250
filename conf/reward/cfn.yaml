name: cfn
